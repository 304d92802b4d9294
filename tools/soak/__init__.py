"""A bounded fault run: nothing that was acknowledged may be lost, doubled or changed."""
