<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>games.xclassics.IDENTIFIER</id>
  <name>PROGRAM</name>
  <summary>SUMMARY</summary>
  <description>
    <p>
      A Unix classic that plays move for move as the original did. Around it are a modern style,
      sound, game pads, saved games, replays, rewinding, hints, reviews, races and a daily challenge.
    </p>
  </description>
  <launchable type="desktop-id">PROGRAM.desktop</launchable>
  <provides>
    <binary>PROGRAM</binary>
    <mediatype>application/x-PROGRAM-replay</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.3.0" date="2026-12-31"/>
    <release version="0.2.0" date="2026-12-29"/>
  </releases>
</component>
