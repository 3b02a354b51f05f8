// Stands in for Visual Studio's precompiled header, where a source comes without it.
#include <visual_studio.h>
