"""Who may come in: sign-in, invitations, tokens, roles and limits."""
