"""What explanations, fixes and strength share: shrinking, running variants, and set cover."""
