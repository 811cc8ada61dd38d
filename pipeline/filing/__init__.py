"""Filing: which concepts each photo stands under, and how surely."""
