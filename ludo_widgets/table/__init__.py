"""Who sits where and what happens next. Nothing here knows of Jupyter or of sockets."""
