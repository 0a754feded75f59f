"""Any Stanza models, downloaded or in a folder, through Stanza's own pipeline."""
