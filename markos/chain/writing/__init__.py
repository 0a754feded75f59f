"""Drawing new sentences that fit a request."""
