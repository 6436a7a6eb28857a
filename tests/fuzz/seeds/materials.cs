/* Two materials. */
new Material(Wall) { baseTex[0] = "./wall"; bumpTex[0] = "~/data/\"bump\""; friction = 2; }; // By its image.
singleton CustomMaterial(Glass : Wall) { mapTo = "glass"; diffuseMap[0] = $folder @ "/glass"; };
