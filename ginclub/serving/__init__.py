"""The server: synchronous Django in a thread pool, event streams, and the embedded workers."""
