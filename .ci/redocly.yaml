extends: [recommended]
rules:
  # The project has not chosen a licence.
  info-license: off
  # It refuses null for a nullable named type. test/http/spec.test.ts checks the examples against the 3.1 spec instead.
  no-invalid-media-type-examples: off
  # An optional query parameter's example is empty on purpose, so that Postman's importer makes no value up.
  no-invalid-parameter-examples: off
