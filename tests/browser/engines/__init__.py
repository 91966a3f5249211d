"""The club in browsers other than today's Chromium."""
