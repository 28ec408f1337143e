"""What any part of the server may use: settings, errors, logs, limits, tasks and workers."""
