<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="16" tileheight="16" tilecount="4" columns="4" objectalignment="center">
 <image source="../../../maps/dungeon-tiles.png" width="64" height="16"/>
 <tile id="0" type="wall"/>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="6"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <properties>
   <property name="penalty" type="int" value="4"/>
  </properties>
 </tile>
</tileset>
