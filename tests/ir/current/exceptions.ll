source_filename = "exceptions.cpp"

@kind = external constant ptr

declare i32 @may_throw()

declare i32 @personality(...)

define i32 @landing() personality ptr @personality {
entry:
  %result = invoke i32 @may_throw() #0
          to label %done unwind label %pad

done:                                             ; preds = %entry
  %same = phi i32 [ %result, %entry ]
  ret i32 %result

pad:                                              ; preds = %entry
  %caught = landingpad { ptr, i32 }
          cleanup
          catch ptr @kind
          filter [1 x ptr] [ptr @kind]
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %caught
}

define void @funclets() personality ptr @personality {
entry:
  %0 = invoke i32 @may_throw()
          to label %done unwind label %dispatch

dispatch:                                         ; preds = %entry
  %switch = catchswitch within none [label %handler, label %other] unwind label %cleanup

handler:                                          ; preds = %dispatch
  %catch = catchpad within %switch [ptr @kind, i32 0]
  %1 = call i32 @may_throw() [ "funclet"(token %catch) ]
  catchret from %catch to label %done

other:                                            ; preds = %dispatch
  %any = catchpad within %switch []
  unreachable

cleanup:                                          ; preds = %dispatch
  %first = cleanuppad within none []
  cleanupret from %first unwind label %outer

outer:                                            ; preds = %cleanup
  %last = catchswitch within none [label %rest] unwind to caller

rest:                                             ; preds = %outer
  %all = catchpad within %last []
  %2 = invoke i32 @may_throw() [ "funclet"(token %all) ]
          to label %stop unwind label %nested

nested:                                           ; preds = %rest
  %inner = cleanuppad within %all []
  cleanupret from %inner unwind to caller

stop:                                             ; preds = %rest
  unreachable

done:                                             ; preds = %handler, %entry
  ret void
}

attributes #0 = { cold }
