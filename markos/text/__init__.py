"""Files and streams to paragraphs."""
