<?xml version="1.0"?>
<!DOCTYPE benchmark PUBLIC "+//IDN sosy-lab.org//DTD BenchExec benchmark 3.3//EN" "https://www.sosy-lab.org/benchexec/benchmark-3.3.dtd">
<!-- SV-COMP's limits. The tasks are expected in sv-benchmarks, beside this file's folder. -->
<benchmark tool="toolinfo.beanproof" timelimit="15 min" hardtimelimit="16 min" memlimit="15 GB" cpuCores="4">
  <resultfiles>**/witness.*</resultfiles>

  <rundefinition name="valid-assert">
    <propertyfile>../sv-benchmarks/java/properties/valid-assert.prp</propertyfile>
  </rundefinition>
  <rundefinition name="no-runtime-exception">
    <propertyfile>../sv-benchmarks/java/properties/no-runtime-exception.prp</propertyfile>
  </rundefinition>

  <tasks name="Java">
    <includesfile>../sv-benchmarks/java/*.set</includesfile>
  </tasks>

  <columns>
    <column title="reason">reason</column>
    <column title="paths">paths</column>
  </columns>
</benchmark>
