"""What it takes to put English sentences into a scene."""
