# The class set's answer keys
extends: class-set.yaml
title: "Sheet {variant}: answers"
reveal: all
output: built/keys.pdf
