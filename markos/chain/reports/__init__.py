"""What a chain says about text: its commonest n-grams, and how likely a sentence is."""
