<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pcaview">
    <comment>pcaview project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="pcaview"/>
    <glob pattern="*.pcaview"/>
  </mime-type>
  <mime-type type="application/x-sas-data">
    <comment>SAS data set</comment>
    <glob pattern="*.sas7bdat"/>
  </mime-type>
  <mime-type type="application/x-sas-xport">
    <comment>SAS transport file</comment>
    <glob pattern="*.xpt"/>
  </mime-type>
  <mime-type type="application/x-r-data">
    <comment>R data file</comment>
    <glob pattern="*.rds"/>
    <glob pattern="*.rda"/>
    <glob pattern="*.rdata"/>
  </mime-type>
  <mime-type type="application/x-matlab-data">
    <comment>MATLAB data file</comment>
    <magic><match type="string" offset="0" value="MATLAB 5.0 MAT-file"/></magic>
  </mime-type>
  <mime-type type="text/x-matrix-market">
    <comment>Matrix Market file</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mtx"/>
  </mime-type>
  <mime-type type="text/x-arff">
    <comment>ARFF file</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.arff"/>
  </mime-type>
  <mime-type type="application/x-ndjson">
    <comment>JSON Lines file</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.jsonl"/>
    <glob pattern="*.ndjson"/>
  </mime-type>
</mime-info>
