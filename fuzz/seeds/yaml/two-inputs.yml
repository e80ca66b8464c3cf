# The target takes this file for Main.java too: f("é", '"', Verifier.nondetString(), Verifier.nondetFloat());
- entry_type: violation_sequence
  metadata:
    producer: {name: beanproof, configuration: '[{"position":0,"type":"int","java":"1","location":null}]'}
    task:
      specification: "CHECK( init(Main.main()), LTL(G assert) )"
  content:
  - segment:
    - waypoint:
        type: function_return
        action: follow
        constraint: {value: '\result.equals("a\u0000")', format: java_expression}
        location: &place {file_name: Main.java, line: 1, column: 82}
    - waypoint: {type: function_return, action: follow, constraint: {value: \result == 1.5F}, location: *place}
  - segment:
    - waypoint: {type: target, action: follow, location: {file_name: Main.java, line: 5}}
