"""The web server, and what stands in for a kernel behind each page."""
