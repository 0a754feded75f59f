"""What no output holds unless it is allowed: contact details, secrets and slurs."""
