<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-PROGRAM-replay">
    <comment>PROGRAM replay</comment>
    <sub-class-of type="text/plain"/>
    <icon name="PROGRAM"/>
    <!-- The games share the ending, so the first line tells them apart. -->
    <glob pattern="*.replay"/>
    <magic priority="60">
      <match type="string" offset="0:1024" value="PROGRAM replay 1"/>
      <match type="string" offset="0:1024" value="PROGRAM replay 2"/>
    </magic>
  </mime-type>
</mime-info>
