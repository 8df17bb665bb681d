// Prints each intrinsic of LLVM 22 with its attributes. LLVM's C interface cannot give those without a
// declaration, so two C++ functions are called by their symbols, which spares installing the headers.
#include <stddef.h>
#include <stdio.h>

typedef struct { char *text; size_t length; char room[16]; } String;
void *LLVMContextCreate(void);
const char *LLVMIntrinsicGetName(unsigned id, size_t *length);
unsigned LLVMLookupIntrinsicID(const char *name, size_t length);
void *attributes_of(void *context, unsigned id) __asm__("_ZN4llvm9Intrinsic15getFnAttributesERNS_11LLVMContextEj");
String spell(void **attributes, _Bool in_group) __asm__("_ZNK4llvm12AttributeSet11getAsStringB5cxx11Eb");

int main(void) {
  void *context = LLVMContextCreate();
  const char last[] = "llvm.xcore.zext";
  for (unsigned id = 1; id <= LLVMLookupIntrinsicID(last, sizeof last - 1); id++) {
    size_t length;
    void *attributes = attributes_of(context, id);
    String spelt = spell(&attributes, 0);
    printf("%s %s\n", LLVMIntrinsicGetName(id, &length), spelt.text);
  }
}
