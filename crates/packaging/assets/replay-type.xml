<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-PROGRAM-replay">
    <comment>PROGRAM replay</comment>
    <sub-class-of type="text/plain"/>
    <icon name="PROGRAM"/>
    <!-- Only the first line counts. A pattern for the ending would claim other games' replays. -->
    <magic priority="60">
      <match type="string" offset="0:1024" value="PROGRAM replay 1"/>
      <match type="string" offset="0:1024" value="PROGRAM replay 2"/>
    </magic>
  </mime-type>
</mime-info>
