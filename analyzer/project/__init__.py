"""Evidence about one project's folder, never a finding."""
