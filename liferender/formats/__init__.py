"""Pattern and rule file formats, one module each. `detect` and `rule_file` tell them apart."""
