/* What a method comes to depend on by loading a constant or linking a dynamic call site (JVMS 5.4.3.5, 5.4.3.6). */
#ifndef JARCLASH_CLASSFILE_CONSTANTS_H
#define JARCLASH_CLASSFILE_CONSTANTS_H

#include "classfile/body.h"

/* Records the uses of an ldc, and gives the type that it pushes. */
TypeRef constants_load(BodyReader *reader, uint32_t index, uint32_t flags);
/* Records the uses of an invokedynamic, and gives its signature's position in `lists`, or NONE after a fault. */
uint32_t constants_link_call_site(BodyReader *reader, uint32_t index, uint32_t flags);
/* Records the text of a method that does nothing but return a string, as a factory's identifier does. */
void constants_note_returned_text(BodyReader *reader);

#endif
