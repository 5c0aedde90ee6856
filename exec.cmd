@rem npm start uses exec so that a signal reaches the server and not a shell. This stands in for it on Windows.
@%*
