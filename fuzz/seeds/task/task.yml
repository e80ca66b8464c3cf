format_version: "2.0"
input_files:
  - ../common/
  - &own Main/
properties:
  - property_file: ../properties/valid-assert.prp
    expected_verdict: true
  - {property_file: *own}
options:
  language: Java
