"""The JSON API through which programs start, read and play games. See `docs/api.md`."""
