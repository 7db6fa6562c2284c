"""Pictures, slides, animations, transcripts and worksheets, drawn by the same stages."""
