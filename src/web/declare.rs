//! The macro that turns one declaration of a call into its export and its TypeScript signature.

/// Declares functions, and then the methods of one class. Arguments and answers are any types that derive
/// serde's traits and `ts_rs::TS`. In a body, `?` throws. The names are JavaScript's.
macro_rules! calls {
    (
        $(
            $(#[doc = $function_doc:literal])*
            fn $function:ident($($parameter:ident: $parameter_type:ty),*) -> $function_answer:ty $function_body:block
        )*
        impl $class:ident {
            $(
                $(#[doc = $method_doc:literal])*
                fn $method:ident(&mut $self:ident $(, $operand:ident: $operand_type:ty)*) -> $method_answer:ty
                    $method_body:block
            )*
        }
    ) => {
        $(
            #[allow(non_snake_case)]
            #[wasm_bindgen(skip_typescript)]
            pub fn $function($($parameter: JsValue),*) -> Result<JsValue, JsError> {
                convert::respond(stringify!($function), || {
                    $(let $parameter: $parameter_type = convert::argument(stringify!($parameter), $parameter)?;)*
                    convert::answer::<$function_answer>(&$function_body)
                })
            }
        )*

        #[allow(non_snake_case)]
        #[wasm_bindgen]
        impl $class {
            $(
                #[wasm_bindgen(skip_typescript)]
                pub fn $method(&mut $self $(, $operand: JsValue)*) -> Result<JsValue, JsError> {
                    convert::respond(stringify!($method), || {
                        $(let $operand: $operand_type = convert::argument(stringify!($operand), $operand)?;)*
                        convert::answer::<$method_answer>(&$method_body)
                    })
                }
            )*
        }

        #[cfg(test)]
        pub(super) fn describe(all: &mut super::typescript::Declarations) {
            $(
                let parameters = [$(all.parameter::<$parameter_type>(stringify!($parameter))),*];
                all.function::<$function_answer>(&[$($function_doc),*], stringify!($function), &parameters);
            )*
            $(
                let parameters = [$(all.parameter::<$operand_type>(stringify!($operand))),*];
                all.method::<$method_answer>(&[$($method_doc),*], stringify!($method), &parameters);
            )*
        }
    };
}

pub(super) use calls;
