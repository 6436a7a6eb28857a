// Reloads an interior in the running game whenever difbuild has rebuilt it. For development only.
//
// Run it once, from the console or from a script: exec("MOD/difbuild.cs");
// It reads difbuild.stamp, in its own folder, and opens no port. difbuildStop(); ends it.

$Difbuild::stampFile = expandFilename("./difbuild.stamp");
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
         if (%react && isObject(MissionGroup))
            difbuildTakeFrom(MissionGroup.getId(), %path);
      }
      %file.close();
   }
   %file.delete();
}

// The project's root may be the game's or a mod's, so the path need only match at its end.
function difbuildSameFile(%gamePath, %path)
{
   %start = strlen(%gamePath) - strlen(%path);
   return %start >= 0 && getSubStr("/" @ %gamePath, %start, strlen(%path) + 1) $= ("/" @ %path);
}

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

function difbuildTake(%object, %group)
{
   %n = $Difbuild::taken;
   $Difbuild::taken++;
   $Difbuild::group[%n] = %group;
   $Difbuild::name[%n] = %object.getName();
   $Difbuild::file[%n] = %object.interiorFile;
   $Difbuild::transform[%n] = %object.getTransform();
   $Difbuild::scale[%n] = %object.getScale();
   $Difbuild::showTerrainInside[%n] = %object.showTerrainInside;
   $Difbuild::useGLLighting[%n] = %object.useGLLighting;
   // The mission's own fields, which a copy keeps while the interior is away.
   %holder = new ScriptObject();
   difbuildCopyFields(%object, %holder);
   $Difbuild::holder[%n] = %holder;
   %object.delete();
}

// Engines before TGE 1.5 cannot list them.
function difbuildCopyFields(%from, %to)
{
   %count = %from.getDynamicFieldCount();
   for (%i = 0; %i < %count; %i++)
   {
      %field = %from.getDynamicField(%i);
      %to.setFieldValue(getField(%field, 0), %from.getFieldValue(getField(%field, 0)));
   }
}

function difbuildRestore()
{
   for (%n = $Difbuild::taken - 1; %n >= 0; %n--)
   {
      // The group is gone if the mission has ended meanwhile.
      if (isObject($Difbuild::group[%n]))
         difbuildCreate(%n);
      $Difbuild::holder[%n].delete();
   }
   $Difbuild::taken = 0;
}

function difbuildCreate(%n)
{
   %object = new InteriorInstance($Difbuild::name[%n])
   {
      interiorFile = $Difbuild::file[%n];
      scale = $Difbuild::scale[%n];
      showTerrainInside = $Difbuild::showTerrainInside[%n];
      useGLLighting = $Difbuild::useGLLighting[%n];
   };
   if (!isObject(%object))
   {
      error("difbuild: the engine refused " @ $Difbuild::file[%n]);
      return;
   }
   %object.setTransform($Difbuild::transform[%n]);
   difbuildCopyFields($Difbuild::holder[%n], %object);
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
   // Makes the engine list its files again. A texture that it has not seen would disconnect the client.
   setModPaths(getModPaths());
   difbuildRestore();
   $Difbuild::timer = schedule($Difbuild::releaseMs, 0, difbuildRelight);
}

// Lighting goes on over many frames and holds the interiors meanwhile, so polling waits for its end.
function difbuildRelight()
{
   if (!isObject(ServerConnection) || !lightScene("difbuildResume", "forceAlways"))
      difbuildResume();
}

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
