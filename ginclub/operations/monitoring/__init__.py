"""The status page's figures, and the metrics."""
