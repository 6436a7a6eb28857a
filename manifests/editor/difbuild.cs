// Reloads an interior in the running game whenever difbuild has rebuilt it. For development only.
// This copy is for the target @TARGET@. For another, delete it and run difbuild init --game-script again.
//
//@ tge mbg mbu t3d
// Run it once, from the console or from a script: exec("MOD/difbuild.cs");
//@ tribes2
// Run it once, from the console or from a script: exec("difbuild.cs");
//@
// It reads difbuild.stamp and writes difbuild.saved, both in its own folder, and opens no port.
// difbuildStop(); ends it.

//@ tge mbg mbu t3d
$Difbuild::stampFile = expandFilename("./difbuild.stamp");
$Difbuild::savedFile = expandFilename("./difbuild.saved");
//@ tribes2
// Paths start within the mod folders here.
$Difbuild::stampFile = "difbuild.stamp";
$Difbuild::savedFile = "difbuild.saved";
//@
$Difbuild::pollMs = 200;
// The engine reads a .dif again only when nothing holds it, and the client's copy of an interior holds it
// until news of the deletion arrives. Creating it again too soon shows the old shape, or crashes.
$Difbuild::releaseMs = 800;

function difbuildStop()
{
   cancel($Difbuild::timer);
   difbuildRestore();
}

// Each line of the stamp file is a hash, a tab and a path. Takes away the interiors whose hash has changed.
function difbuildReadStamp(%react)
{
   %file = new FileObject();
   if (%file.openForRead($Difbuild::stampFile))
   {
      while (!%file.isEOF())
      {
         %line = %file.readLine();
         %path = getField(%line, 1);
         if (%path $= "" || $Difbuild::hash[%path] $= getField(%line, 0))
            continue;
         $Difbuild::hash[%path] = getField(%line, 0);
         if (!%react || !isObject(MissionGroup))
            continue;
//@ tge mbg mbu t3d
         if (difbuildHasPlatform(MissionGroup.getId(), %path))
         {
            error("difbuild: a moving platform holds " @ %path @ ", so load the mission again to see it");
            continue;
         }
//@
         difbuildTakeFrom(MissionGroup.getId(), %path);
      }
      %file.close();
   }
   %file.delete();
}

function difbuildEndsWith(%whole, %ending)
{
   %start = strlen(%whole) - strlen(%ending);
   return %start >= 0 && getSubStr("/" @ %whole, %start, strlen(%ending) + 1) $= ("/" @ %ending);
}

//@ tge mbg mbu t3d
// The project's root may be the game's or a mod's, so the path need only match at its end.
function difbuildSameFile(%gamePath, %path)
{
   // Moving platforms keep the ~ that stands for the mod folder.
   if (getSubStr(%gamePath, 0, 2) $= "~/")
      return difbuildEndsWith(%path, getSubStr(%gamePath, 2, strlen(%gamePath)));
   return difbuildEndsWith(%gamePath, %path);
}

// While one holds the file, the engine would not read it again.
function difbuildHasPlatform(%group, %path)
{
   for (%i = 0; %i < %group.getCount(); %i++)
   {
      %object = %group.getObject(%i);
      %class = %object.getClassName();
      if (%class $= "SimGroup" && difbuildHasPlatform(%object, %path))
         return true;
      if (%class $= "PathedInterior" && difbuildSameFile(%object.interiorResource, %path))
         return true;
   }
   return false;
}
//@ tribes2
// A mission names an interior from a mod's interiors folder down.
function difbuildSameFile(%gamePath, %path)
{
   return difbuildEndsWith(%path, "interiors/" @ %gamePath);
}
//@

function difbuildTakeFrom(%group, %path)
{
   for (%i = %group.getCount() - 1; %i >= 0; %i--)
   {
      %object = %group.getObject(%i);
      %class = %object.getClassName();
      if (%class $= "SimGroup")
         difbuildTakeFrom(%object, %path);
      else if (%class $= "InteriorInstance" && difbuildSameFile(%object.interiorFile, %path))
         difbuildTake(%object, %group);
   }
}

// The statement that creates the object again, with all its fields. Not every engine lets a script list those,
// but each can save them. Empty if that failed.
function difbuildStatement(%object)
{
   %file = new FileObject();
   %file.openForWrite($Difbuild::savedFile);
   %file.close();
   %object.save($Difbuild::savedFile);
   %text = "";
   if (%file.openForRead($Difbuild::savedFile))
   {
      while (!%file.isEOF())
      {
         %line = %file.readLine();
         // The saved path may be relative to a script.
         if (%line $= "};")
            %text = %text @ "interiorFile = $Difbuild::creating; };";
         else if (getSubStr(%line, 0, 2) !$= "//" && strstr(%line, "interiorFile = \"") == -1)
            %text = %text @ %line;
      }
      %file.close();
   }
   %file.delete();
   return %text;
}

function difbuildTake(%object, %group)
{
   %statement = difbuildStatement(%object);
   if (%statement $= "")
   {
      error("difbuild: cannot write " @ $Difbuild::savedFile @ ", so " @ %object.interiorFile @ " stays as it is");
      return;
   }
   %n = $Difbuild::taken + 0;
   $Difbuild::taken++;
   $Difbuild::group[%n] = %group;
   $Difbuild::file[%n] = %object.interiorFile;
   $Difbuild::statement[%n] = %statement;
   %object.delete();
}

function difbuildRestore()
{
   for (%n = $Difbuild::taken - 1; %n >= 0; %n--)
   {
      // The group is gone if the mission has ended meanwhile.
      if (isObject($Difbuild::group[%n]))
         difbuildCreate(%n);
   }
   $Difbuild::taken = 0;
}

function difbuildCreate(%n)
{
   $Difbuild::creating = $Difbuild::file[%n];
   $Difbuild::created = 0;
   eval("$Difbuild::created = " @ $Difbuild::statement[%n]);
   %object = $Difbuild::created;
   if (!isObject(%object))
   {
      error("difbuild: the engine refused " @ $Difbuild::file[%n]);
      return;
   }
   $Difbuild::group[%n].add(%object);
   echo("difbuild: reloaded " @ $Difbuild::file[%n]);
}

// One timer runs the steps in turn, so that no reload starts while another is under way.
function difbuildPoll()
{
   difbuildReadStamp(true);
   if ($Difbuild::taken > 0)
      $Difbuild::timer = schedule($Difbuild::releaseMs, 0, difbuildBringBack);
   else
      difbuildResume();
}

function difbuildBringBack()
{
//@ tge mbg mbu
   // Makes the engine list its files again, or it would not find a new texture.
   setModPaths(getModPaths());
//@ tribes2
   // Makes the engine list its files again, or it would not find a new texture. It adds base by itself.
   %mods = getModPaths();
   if (strlen(%mods) > 5 && getSubStr(%mods, strlen(%mods) - 5, 5) $= ";base")
      %mods = getSubStr(%mods, 0, strlen(%mods) - 5);
   setModPaths(%mods);
//@ t3d
   for (%n = 0; %n < $Difbuild::taken; %n++)
      reloadResource($Difbuild::file[%n]);
//@
   difbuildRestore();
//@ mbu
   // This engine draws no lightmaps, so there is nothing to light again.
   difbuildResume();
}
//@ tge tribes2 mbg t3d
   $Difbuild::timer = schedule($Difbuild::releaseMs, 0, difbuildRelight);
}

// Lighting goes on over many frames and holds the interiors meanwhile, so polling waits for its end.
function difbuildRelight()
{
   if (!isObject(ServerConnection) || !lightScene("difbuildResume", "forceAlways"))
      difbuildResume();
}
//@

function difbuildResume()
{
   cancel($Difbuild::timer);
   $Difbuild::timer = schedule($Difbuild::pollMs, 0, difbuildPoll);
}

// The engine knows only the files that were there when it started, and those that it has made itself.
function difbuildMakeStampKnown()
{
   if (isFile($Difbuild::stampFile))
      return;
   %file = new FileObject();
   %file.openForAppend($Difbuild::stampFile);
   %file.close();
   %file.delete();
}

difbuildStop();
difbuildMakeStampKnown();
difbuildReadStamp(false);
difbuildPoll();
