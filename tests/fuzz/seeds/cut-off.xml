<?xml version="1.0" encoding="iso-8859-1"?>
<bf:log version="1.1" xmlns:bf="http://www.dice.se/xmlns/bf/1.1">
<bf:round timestamp="0">
<bf:server>
<bf:setting name="map">gull_island</bf:setting>
</bf:server>
<bf:event name="scoreEvent" timestamp="20">
<bf:param type="int" name="player_id">0</bf:param>
<bf:param type="vec3" name="player_location">1050.68/20.0/855.84</bf:param>
<bf:param type="string" name="score_type">Kill</bf:param>
</bf:event>
<bf:event name="scoreEvent" timestamp="20">
<bf:param type="int" name="player_id">8</bf:param>
<bf:param type="vec3" name="player_location">1029.84/20.0/834.04</bf:param>
<bf:param type="string" name="score_type">DeathNoMsg</bf:param>
</bf:event>
<bf:event name="scoreEvent" timestamp="25">
<bf:param type="int" name="player_id">1</bf:param>
<bf:param type="vec3" name="player_location">1215.13/20.0/850.55</bf:param>
<bf:param type="string" name="score_type">Kill</bf:param>
</bf:event>
<bf:event name="scoreEvent" timestamp="25">
<bf:param type="int" name="player_id">9</bf:param>
<bf:param type="vec3" name="player_location">1196.00/20.0/883.58</bf:param>
<bf:param type="string" name="score_type">DeathNoMsg</bf:param>
</bf:event>
<bf:event name="