"""All that markos knows of English."""
