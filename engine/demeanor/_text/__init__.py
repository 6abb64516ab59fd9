"""Text mechanisms that know nothing of policy: folding, matching, and finding the prose in Markdown."""
