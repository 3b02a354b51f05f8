// For a source that comes without its precompiled header.
#include <visual_studio.h>
