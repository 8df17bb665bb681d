; RUN: opt -passes=globaldce %s

$pair = comdat any
@table = internal global ptr @in_dead_table
@used_table = global ptr @in_live_table
declare void @unused_declaration()

; says: globaldce.mark globaldce.exported
define void @api() {
  call void @pair()
  ret void
}

define linkonce_odr void @pair() comdat {
  ret void
}

; lacks: call
define linkonce_odr void @partner() comdat($pair) {
  ret void
}

define internal void @in_live_table() {
  ret void
}

; says: globaldce.sweep
define internal void @in_dead_table() {
  %itself = load ptr, ptr @table
  ret void
}
