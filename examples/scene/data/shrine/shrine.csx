<?xml version="1.0" encoding="utf-8" standalone="yes" ?>
<ConstructorScene version="4" creator="difbuild example">
    <DetailLevels current="0">
        <DetailLevel minPixelSize="0" actionCenter="0 0 0">
            <InteriorMap brushScale="32" lightScale="8" ambientColor="0 0 0" ambientColorEmerg="0 0 0">
                <Entities>
                    <Entity id="0" classname="worldspawn" gametype="Torque" isPointEntity="0">
                        <Properties detail_number="0" min_pixels="250" geometry_scale="32.0" light_geometry_scale="8.0" mapversion="220" />
                    </Entity>
                    <Entity id="1" classname="light_point" gametype="Constructor" isPointEntity="1" origin="0 0 3" direction="0 0 0">
                        <Properties color="255 200 120" intensity="100.0" falloff_inner="2.0" falloff_outer="8.0" />
                    </Entity>
                    <Entity id="2" classname="Door_Elevator" gametype="Torque" isPointEntity="0">
                        <Properties datablock="PathedDefault" InitialTargetPosition="-1" />
                    </Entity>
                    <Entity id="3" classname="path_node" gametype="Torque" isPointEntity="1" origin="5.5 0 -0.25" direction="0 0 0">
                        <Properties next_time="2000" smoothing="2" />
                    </Entity>
                    <Entity id="4" classname="path_node" gametype="Torque" isPointEntity="1" origin="5.5 0 3.75" direction="0 0 0">
                        <Properties next_time="2000" smoothing="2" />
                    </Entity>
                    <Entity id="5" classname="path_node" gametype="Torque" isPointEntity="1" origin="5.5 0 -0.25" direction="0 0 0">
                        <Properties next_time="2000" smoothing="2" />
                    </Entity>
                    <Entity id="6" classname="GemItem" gametype="Torque" isPointEntity="1" origin="0 0 0.25" direction="0 0 0">
                        <Properties game_class="Item" datablock="GemItem" />
                    </Entity>
                </Entities>
                <Brushes>
                    <Brush id="0" owner="0" type="0" pos="0 0 -0.5" rot="0 0 -1 0" scale="" transform="1 0 0 0 0 1 0 0 0 0 1 -0.5 0 0 0 1" group="-1" locked="0">
                        <Vertices>
                            <Vertex pos="-4 -4 -0.5" />
                            <Vertex pos="4 -4 -0.5" />
                            <Vertex pos="-4 4 -0.5" />
                            <Vertex pos="4 4 -0.5" />
                            <Vertex pos="-4 -4 0.5" />
                            <Vertex pos="4 -4 0.5" />
                            <Vertex pos="-4 4 0.5" />
                            <Vertex pos="4 4 0.5" />
                        </Vertices>
                        <Face id="0" plane="-1 0 0 -4" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 2 6 4" />
                        </Face>
                        <Face id="1" plane="1 0 0 -4" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 1 5 7 3" />
                        </Face>
                        <Face id="2" plane="0 -1 0 -4" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 4 5 1" />
                        </Face>
                        <Face id="3" plane="0 1 0 -4" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 2 3 7 6" />
                        </Face>
                        <Face id="4" plane="0 0 -1 -0.5" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 1 3 2" />
                        </Face>
                        <Face id="5" plane="0 0 1 -0.5" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 4 6 7 5" />
                        </Face>
                    </Brush>
                    <Brush id="1" owner="0" type="0" pos="0 0 5" rot="0 0 -1 0" scale="" transform="1 0 0 0 0 1 0 0 0 0 1 5 0 0 0 1" group="-1" locked="0">
                        <Vertices>
                            <Vertex pos="-4 -4 -1" />
                            <Vertex pos="4 -4 -1" />
                            <Vertex pos="-4 4 -1" />
                            <Vertex pos="4 4 -1" />
                            <Vertex pos="-0.5 -0.5 1" />
                            <Vertex pos="0.5 -0.5 1" />
                            <Vertex pos="-0.5 0.5 1" />
                            <Vertex pos="0.5 0.5 1" />
                        </Vertices>
                        <Face id="0" plane="-0.496139 0 0.868243 -1.11631" album="" material="slates" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 2 6 4" />
                        </Face>
                        <Face id="1" plane="0.496139 0 0.868243 -1.11631" album="" material="slates" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 1 5 7 3" />
                        </Face>
                        <Face id="2" plane="0 -0.496139 0.868243 -1.11631" album="" material="slates" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 4 5 1" />
                        </Face>
                        <Face id="3" plane="0 0.496139 0.868243 -1.11631" album="" material="slates" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 2 3 7 6" />
                        </Face>
                        <Face id="4" plane="0 0 -1 -1" album="" material="slates" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 1 3 2" />
                        </Face>
                        <Face id="5" plane="0 0 1 -1" album="" material="slates" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 4 6 7 5" />
                        </Face>
                    </Brush>
                    <Brush id="2" owner="0" type="0" pos="-3 -3 2" rot="0 0 -1 0.785398" scale="" transform="0.707107 -0.707107 0 -3 0.707107 0.707107 0 -3 0 0 1 2 0 0 0 1" group="-1" locked="0">
                        <Vertices>
                            <Vertex pos="-0.375 -0.375 -2" />
                            <Vertex pos="0.375 -0.375 -2" />
                            <Vertex pos="-0.375 0.375 -2" />
                            <Vertex pos="0.375 0.375 -2" />
                            <Vertex pos="-0.375 -0.375 2" />
                            <Vertex pos="0.375 -0.375 2" />
                            <Vertex pos="-0.375 0.375 2" />
                            <Vertex pos="0.375 0.375 2" />
                        </Vertices>
                        <Face id="0" plane="-1 0 0 -0.375" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 2 6 4" />
                        </Face>
                        <Face id="1" plane="1 0 0 -0.375" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 1 5 7 3" />
                        </Face>
                        <Face id="2" plane="0 -1 0 -0.375" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 4 5 1" />
                        </Face>
                        <Face id="3" plane="0 1 0 -0.375" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 2 3 7 6" />
                        </Face>
                        <Face id="4" plane="0 0 -1 -2" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 1 3 2" />
                        </Face>
                        <Face id="5" plane="0 0 1 -2" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 4 6 7 5" />
                        </Face>
                    </Brush>
                    <Brush id="3" owner="0" type="0" pos="3 -3 2" rot="0 0 -1 0.785398" scale="" transform="0.707107 -0.707107 0 3 0.707107 0.707107 0 -3 0 0 1 2 0 0 0 1" group="-1" locked="0">
                        <Vertices>
                            <Vertex pos="-0.375 -0.375 -2" />
                            <Vertex pos="0.375 -0.375 -2" />
                            <Vertex pos="-0.375 0.375 -2" />
                            <Vertex pos="0.375 0.375 -2" />
                            <Vertex pos="-0.375 -0.375 2" />
                            <Vertex pos="0.375 -0.375 2" />
                            <Vertex pos="-0.375 0.375 2" />
                            <Vertex pos="0.375 0.375 2" />
                        </Vertices>
                        <Face id="0" plane="-1 0 0 -0.375" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 2 6 4" />
                        </Face>
                        <Face id="1" plane="1 0 0 -0.375" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 1 5 7 3" />
                        </Face>
                        <Face id="2" plane="0 -1 0 -0.375" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 4 5 1" />
                        </Face>
                        <Face id="3" plane="0 1 0 -0.375" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 2 3 7 6" />
                        </Face>
                        <Face id="4" plane="0 0 -1 -2" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 1 3 2" />
                        </Face>
                        <Face id="5" plane="0 0 1 -2" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 4 6 7 5" />
                        </Face>
                    </Brush>
                    <Brush id="4" owner="0" type="0" pos="-3 3 2" rot="0 0 -1 0.785398" scale="" transform="0.707107 -0.707107 0 -3 0.707107 0.707107 0 3 0 0 1 2 0 0 0 1" group="-1" locked="0">
                        <Vertices>
                            <Vertex pos="-0.375 -0.375 -2" />
                            <Vertex pos="0.375 -0.375 -2" />
                            <Vertex pos="-0.375 0.375 -2" />
                            <Vertex pos="0.375 0.375 -2" />
                            <Vertex pos="-0.375 -0.375 2" />
                            <Vertex pos="0.375 -0.375 2" />
                            <Vertex pos="-0.375 0.375 2" />
                            <Vertex pos="0.375 0.375 2" />
                        </Vertices>
                        <Face id="0" plane="-1 0 0 -0.375" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 2 6 4" />
                        </Face>
                        <Face id="1" plane="1 0 0 -0.375" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 1 5 7 3" />
                        </Face>
                        <Face id="2" plane="0 -1 0 -0.375" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 4 5 1" />
                        </Face>
                        <Face id="3" plane="0 1 0 -0.375" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 2 3 7 6" />
                        </Face>
                        <Face id="4" plane="0 0 -1 -2" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 1 3 2" />
                        </Face>
                        <Face id="5" plane="0 0 1 -2" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 4 6 7 5" />
                        </Face>
                    </Brush>
                    <Brush id="5" owner="0" type="0" pos="3 3 2" rot="0 0 -1 0.785398" scale="" transform="0.707107 -0.707107 0 3 0.707107 0.707107 0 3 0 0 1 2 0 0 0 1" group="-1" locked="0">
                        <Vertices>
                            <Vertex pos="-0.375 -0.375 -2" />
                            <Vertex pos="0.375 -0.375 -2" />
                            <Vertex pos="-0.375 0.375 -2" />
                            <Vertex pos="0.375 0.375 -2" />
                            <Vertex pos="-0.375 -0.375 2" />
                            <Vertex pos="0.375 -0.375 2" />
                            <Vertex pos="-0.375 0.375 2" />
                            <Vertex pos="0.375 0.375 2" />
                        </Vertices>
                        <Face id="0" plane="-1 0 0 -0.375" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 2 6 4" />
                        </Face>
                        <Face id="1" plane="1 0 0 -0.375" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 1 5 7 3" />
                        </Face>
                        <Face id="2" plane="0 -1 0 -0.375" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 4 5 1" />
                        </Face>
                        <Face id="3" plane="0 1 0 -0.375" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 2 3 7 6" />
                        </Face>
                        <Face id="4" plane="0 0 -1 -2" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 1 3 2" />
                        </Face>
                        <Face id="5" plane="0 0 1 -2" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 4 6 7 5" />
                        </Face>
                    </Brush>
                    <Brush id="6" owner="2" type="999" pos="5.5 0 -0.25" rot="0 0 -1 0" scale="" transform="1 0 0 5.5 0 1 0 0 0 0 1 -0.25 0 0 0 1" group="-1" locked="0">
                        <Vertices>
                            <Vertex pos="-1.5 -1.5 -0.25" />
                            <Vertex pos="1.5 -1.5 -0.25" />
                            <Vertex pos="-1.5 1.5 -0.25" />
                            <Vertex pos="1.5 1.5 -0.25" />
                            <Vertex pos="-1.5 -1.5 0.25" />
                            <Vertex pos="1.5 -1.5 0.25" />
                            <Vertex pos="-1.5 1.5 0.25" />
                            <Vertex pos="1.5 1.5 0.25" />
                        </Vertices>
                        <Face id="0" plane="-1 0 0 -1.5" album="" material="planks" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 2 6 4" />
                        </Face>
                        <Face id="1" plane="1 0 0 -1.5" album="" material="planks" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 1 5 7 3" />
                        </Face>
                        <Face id="2" plane="0 -1 0 -1.5" album="" material="planks" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 4 5 1" />
                        </Face>
                        <Face id="3" plane="0 1 0 -1.5" album="" material="planks" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 2 3 7 6" />
                        </Face>
                        <Face id="4" plane="0 0 -1 -0.25" album="" material="planks" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 1 3 2" />
                        </Face>
                        <Face id="5" plane="0 0 1 -0.25" album="" material="planks" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 4 6 7 5" />
                        </Face>
                    </Brush>
                </Brushes>
            </InteriorMap>
        </DetailLevel>
        <DetailLevel minPixelSize="0" actionCenter="0 0 0">
            <InteriorMap brushScale="32" lightScale="8" ambientColor="0 0 0" ambientColorEmerg="0 0 0">
                <Entities>
                    <Entity id="0" classname="worldspawn" gametype="Torque" isPointEntity="0">
                        <Properties detail_number="0" min_pixels="40" geometry_scale="32.0" light_geometry_scale="8.0" mapversion="220" />
                    </Entity>
                </Entities>
                <Brushes>
                    <Brush id="0" owner="0" type="0" pos="0 0 -0.5" rot="0 0 -1 0" scale="" transform="1 0 0 0 0 1 0 0 0 0 1 -0.5 0 0 0 1" group="-1" locked="0">
                        <Vertices>
                            <Vertex pos="-4 -4 -0.5" />
                            <Vertex pos="4 -4 -0.5" />
                            <Vertex pos="-4 4 -0.5" />
                            <Vertex pos="4 4 -0.5" />
                            <Vertex pos="-4 -4 0.5" />
                            <Vertex pos="4 -4 0.5" />
                            <Vertex pos="-4 4 0.5" />
                            <Vertex pos="4 4 0.5" />
                        </Vertices>
                        <Face id="0" plane="-1 0 0 -4" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 2 6 4" />
                        </Face>
                        <Face id="1" plane="1 0 0 -4" album="" material="stone" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 1 5 7 3" />
                        </Face>
                        <Face id="2" plane="0 -1 0 -4" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 4 5 1" />
                        </Face>
                        <Face id="3" plane="0 1 0 -4" album="" material="stone" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 2 3 7 6" />
                        </Face>
                        <Face id="4" plane="0 0 -1 -0.5" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 1 3 2" />
                        </Face>
                        <Face id="5" plane="0 0 1 -0.5" album="" material="stone" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 4 6 7 5" />
                        </Face>
                    </Brush>
                    <Brush id="1" owner="0" type="0" pos="0 0 5" rot="0 0 -1 0" scale="" transform="1 0 0 0 0 1 0 0 0 0 1 5 0 0 0 1" group="-1" locked="0">
                        <Vertices>
                            <Vertex pos="-4 -4 -1" />
                            <Vertex pos="4 -4 -1" />
                            <Vertex pos="-4 4 -1" />
                            <Vertex pos="4 4 -1" />
                            <Vertex pos="-0.5 -0.5 1" />
                            <Vertex pos="0.5 -0.5 1" />
                            <Vertex pos="-0.5 0.5 1" />
                            <Vertex pos="0.5 0.5 1" />
                        </Vertices>
                        <Face id="0" plane="-0.496139 0 0.868243 -1.11631" album="" material="slates" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 2 6 4" />
                        </Face>
                        <Face id="1" plane="0.496139 0 0.868243 -1.11631" album="" material="slates" texgens="0 1 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 1 5 7 3" />
                        </Face>
                        <Face id="2" plane="0 -0.496139 0.868243 -1.11631" album="" material="slates" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 4 5 1" />
                        </Face>
                        <Face id="3" plane="0 0.496139 0.868243 -1.11631" album="" material="slates" texgens="1 0 0 0 0 0 -1 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 2 3 7 6" />
                        </Face>
                        <Face id="4" plane="0 0 -1 -1" album="" material="slates" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 0 1 3 2" />
                        </Face>
                        <Face id="5" plane="0 0 1 -1" album="" material="slates" texgens="1 0 0 0 0 -1 0 0 0 0.5 0.5" texRot="0" texScale="0.5 0.5" texDiv="256 256">
                            <Indices indices=" 4 6 7 5" />
                        </Face>
                    </Brush>
                </Brushes>
            </InteriorMap>
        </DetailLevel>
    </DetailLevels>
</ConstructorScene>
