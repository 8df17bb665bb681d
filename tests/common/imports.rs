//! Finds which module of a crate uses the items of which other, for `tests/architecture.rs`.
//!
//! This is a small name resolver. It follows `use` declarations, re-exports and globs to the module that defines
//! a name. It does not see method calls, since those need types.

use std::collections::{BTreeMap, BTreeSet};

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, Meta, Token, UseTree, Visibility};

/// The segments of a path. A module's path starts at the crate's root, which has the empty path.
type Segments = Vec<String>;

/// Gives the text of a file by its path from `src/`, or `None` if there is no such file.
type ReadFile<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The module `from` uses the item `name`, which the module `to` defines.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    pub from: Segments,
    pub to: Segments,
    pub name: String,
}

pub fn find_imports(read: ReadFile) -> BTreeSet<Import> {
    let mut tree = ModuleTree::default();
    tree.load_file(Segments::new(), read);
    let mut imports = BTreeSet::new();
    for (from, module) in &tree.modules {
        for path in &module.mentioned_paths {
            if let Some(Target::Item { module, name }) = tree.resolve(from, path, &mut Vec::new()) {
                imports.insert(Import { from: from.clone(), to: module, name });
            }
        }
    }
    imports
}

#[derive(Default)]
struct ModuleTree {
    modules: BTreeMap<Segments, Module>,
}

#[derive(Default)]
struct Module {
    /// The items that the module defines, and whether each is visible outside it.
    items: BTreeMap<String, bool>,
    uses: Vec<Use>,
    mentioned_paths: BTreeSet<Segments>,
}

/// One leaf of a `use` declaration.
struct Use {
    /// The name that comes into scope, or `None` for a glob.
    name: Option<String>,
    path: Segments,
    is_public: bool,
}

enum Target {
    Module(Segments),
    Item { module: Segments, name: String },
}

/// The lookups that are under way. Globs may import each other, so a lookup can come back to itself.
type Lookups = Vec<(Segments, String)>;

impl ModuleTree {
    fn load_file(&mut self, path: Segments, read: ReadFile) {
        let stem = if path.is_empty() { "lib".to_owned() } else { path.join("/") };
        let text = read(&format!("{stem}.rs")).or_else(|| read(&format!("{stem}/mod.rs")));
        let text = text.unwrap_or_else(|| panic!("the module {stem} has no file"));
        let file = syn::parse_file(&text).unwrap_or_else(|error| panic!("{stem}: {error}"));
        self.load_items(path, &file.items, read);
    }

    fn load_items(&mut self, path: Segments, items: &[Item], read: ReadFile) {
        let mut module = Module::default();
        for item in items {
            match item {
                Item::Mod(child) if is_for_tests(&child.attrs) => {}
                Item::Mod(child) => {
                    let child_path = joined(&path, &child.ident.to_string());
                    match &child.content {
                        Some((_, items)) => self.load_items(child_path, items, read),
                        None => self.load_file(child_path, read),
                    }
                }
                _ => {
                    module.items.extend(defined_name(item));
                    module.visit_item(item);
                }
            }
        }
        self.modules.insert(path, module);
    }

    /// What `path` means in the module `from`. The result is `None` for a local name or another crate's.
    fn resolve(&self, from: &Segments, path: &[String], lookups: &mut Lookups) -> Option<Target> {
        let mut current = from.clone();
        for segment in path {
            match segment.as_str() {
                "crate" => current.clear(),
                "self" => {}
                "super" => _ = current.pop(),
                name => match self.look_up(&current, name, from, lookups)? {
                    Target::Module(module) => current = module,
                    item => return Some(item),
                },
            }
        }
        Some(Target::Module(current))
    }

    /// What `name` means within the module `scope`, as far as the module `viewer` may see it.
    fn look_up(
        &self,
        scope: &Segments,
        name: &str,
        viewer: &Segments,
        lookups: &mut Lookups,
    ) -> Option<Target> {
        let module = &self.modules[scope];
        let sees_private_names = viewer.starts_with(scope);
        if module.items.get(name).is_some_and(|&is_public| is_public || sees_private_names) {
            return Some(Target::Item { module: scope.clone(), name: name.to_owned() });
        }
        let child = joined(scope, name);
        if self.modules.contains_key(&child) {
            return Some(Target::Module(child));
        }
        let lookup = (scope.clone(), name.to_owned());
        if lookups.contains(&lookup) {
            return None;
        }
        lookups.push(lookup);
        let visible = module.uses.iter().filter(|it| it.is_public || sees_private_names);
        let target = match visible.clone().find(|it| it.name.as_deref() == Some(name)) {
            Some(named) => self.resolve(scope, &named.path, lookups),
            None => visible.filter(|it| it.name.is_none()).find_map(|glob| {
                let Target::Module(source) = self.resolve(scope, &glob.path, lookups)? else { return None };
                self.look_up(&source, name, scope, lookups)
            }),
        };
        lookups.pop();
        target
    }
}

impl Module {
    fn add_uses(&mut self, prefix: &Segments, tree: &UseTree, is_public: bool) {
        let (name, path) = match tree {
            UseTree::Path(step) => {
                return self.add_uses(&joined(prefix, &step.ident.to_string()), &step.tree, is_public);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_uses(prefix, tree, is_public);
                }
                return;
            }
            UseTree::Name(leaf) if leaf.ident == "self" => (prefix.last().cloned(), prefix.clone()),
            UseTree::Name(leaf) => (Some(leaf.ident.to_string()), joined(prefix, &leaf.ident.to_string())),
            UseTree::Rename(leaf) => (Some(leaf.rename.to_string()), joined(prefix, &leaf.ident.to_string())),
            UseTree::Glob(_) => (None, prefix.clone()),
        };
        self.mentioned_paths.insert(path.clone());
        self.uses.push(Use { name, path, is_public });
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(syn::ItemUse { attrs, .. })
            | Item::Fn(syn::ItemFn { attrs, .. })
            | Item::Impl(syn::ItemImpl { attrs, .. })
                if is_for_tests(attrs) => {}
            Item::Use(item) => self.add_uses(&Segments::new(), &item.tree, is_public(&item.vis)),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_for_tests(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentioned_paths.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// The arguments of most macros, such as `format!`, are expressions.
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        for argument in arguments.iter().flatten() {
            self.visit_expr(argument);
        }
    }
}

/// The name that `item` defines, and whether it is public.
fn defined_name(item: &Item) -> Option<(String, bool)> {
    let (name, visibility) = match item {
        Item::Const(item) => (&item.ident, &item.vis),
        Item::Enum(item) => (&item.ident, &item.vis),
        Item::Fn(item) => (&item.sig.ident, &item.vis),
        Item::Static(item) => (&item.ident, &item.vis),
        Item::Struct(item) => (&item.ident, &item.vis),
        Item::Trait(item) => (&item.ident, &item.vis),
        Item::Type(item) => (&item.ident, &item.vis),
        Item::Macro(item) => return name_in_macro(item).map(|name| (name, true)),
        _ => return None,
    };
    Some((name.to_string(), is_public(visibility)))
}

/// The name of a `macro_rules!`, or of the type that a macro such as `bitflags!` defines.
fn name_in_macro(item: &syn::ItemMacro) -> Option<String> {
    if let Some(name) = &item.ident {
        return Some(name.to_string());
    }
    let tokens = item.mac.tokens.clone().into_iter().map(|token| token.to_string());
    tokens.skip_while(|token| token != "struct" && token != "enum").nth(1)
}

fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg") => {
            let condition = list.tokens.to_string().replace(' ', "");
            condition == "test" || condition.starts_with("all(test,")
        }
        _ => false,
    })
}

fn joined(path: &Segments, name: &str) -> Segments {
    let mut longer = path.clone();
    longer.push(name.to_owned());
    longer
}
