# For video: dark, with text that can be read on a phone, and a safe margin.
extends: [dark, safe]
