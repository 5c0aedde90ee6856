extends: [recommended]
rules:
  # The project has not chosen a licence.
  info-license: off
  # An example that its own schema refuses would mislead.
  no-invalid-media-type-examples: error
