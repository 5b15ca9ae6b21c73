"""Makes the GM's map into a scene to draw. It reads secrets, so it is never published."""
