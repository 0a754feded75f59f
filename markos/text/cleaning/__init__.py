"""Plain text to paragraphs, less whatever is not the writer's sentences."""
