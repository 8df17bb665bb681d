; RUN: opt -passes=globaldce %s
; An alias belongs to the comdat of what it names, also through another alias and at an offset.

$pair = comdat any
@pair = linkonce_odr global [2 x i32] zeroinitializer, comdat
@second_half = linkonce_odr alias i32, getelementptr (i8, ptr @pair, i64 4)
@third_name = linkonce_odr alias i32, ptr @second_half

; says: globaldce.all-live
define ptr @user() {
  ret ptr @pair
}
