<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pcaview">
    <comment>pcaview project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="pcaview"/>
    <glob pattern="*.pcaview"/>
  </mime-type>
</mime-info>
