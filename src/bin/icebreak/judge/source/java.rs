//! Works out from Java code what its file must be called, and which class to run.
//!
//! The name of the submitted file is no help, because a student may have given it any name.

use super::java_tokens::{is_word_character, tokenize};

#[derive(Debug, PartialEq)]
pub(super) struct Names {
    /// The name that the file must have. The compiler requires a file to be named after its public class.
    pub file: String,
    /// The class to run, with its package.
    pub class: String,
}

/// The declarations in a file that decide its [`Names`].
struct Declarations<'a> {
    /// The first public class at the top level.
    public_class: Option<&'a str>,
    main_methods: Vec<MainMethod<'a>>,
}

struct MainMethod<'a> {
    /// The classes that enclose the method, from the outermost to the innermost.
    classes: Vec<&'a str>,
    /// Whether the method has a `String` among its parameters, as the usual `main(String[] args)` does.
    takes_strings: bool,
}

pub(super) fn names(code: &str) -> Names {
    let tokens = tokenize(code);
    let Declarations { public_class, main_methods } = find_declarations(&tokens);
    // From Java 25, `main` may stand outside any class. Java then wraps the whole file in a class that is named
    // after the file. The wrapping class must not share a name with a class in the file. If the word `Main`
    // appears anywhere in the code, it may name such a class, so `Main_` is used instead.
    if main_methods.iter().any(|method| method.classes.is_empty()) {
        let class = if tokens.contains(&"Main") { "Main_" } else { "Main" };
        return Names { file: format!("{class}.java"), class: class.into() };
    }
    let file_stem = public_class.unwrap_or("Main");
    let class = match likeliest_entry_point(&main_methods, file_stem) {
        // Java names a nested class `Outer$Inner`.
        Some(method) => method.classes.join("$"),
        None => file_stem.into(),
    };
    Names { file: format!("{file_stem}.java"), class: package_prefix(&tokens) + &class }
}

/// Chooses among several `main` methods. In order of importance, it prefers a method that takes strings, that is
/// nested less deeply, that is in the class `Main`, and that is in the class after which the file is named.
fn likeliest_entry_point<'a>(
    methods: &'a [MainMethod<'a>],
    file_stem: &str,
) -> Option<&'a MainMethod<'a>> {
    methods.iter().min_by_key(|method| {
        let depth = method.classes.len();
        let outermost = method.classes[0];
        // `false` sorts before `true`, so each preferred property is negated.
        (!method.takes_strings, depth, outermost != "Main", outermost != file_stem)
    })
}

/// Returns `a.b.` if the code starts with `package a.b;`, and an empty string if it has no package.
fn package_prefix(tokens: &[&str]) -> String {
    let ["package", rest @ ..] = tokens else { return String::new() };
    let package: String = rest.iter().copied().take_while(|&token| token != ";").collect();
    package + "."
}

fn find_declarations<'a>(tokens: &[&'a str]) -> Declarations<'a> {
    let mut declarations = Declarations { public_class: None, main_methods: Vec::new() };
    // This has an entry for each brace that is open: the name of the class whose body the brace starts, or `None`
    // if it starts another kind of block.
    let mut open_blocks: Vec<Option<&str>> = Vec::new();
    // Between the name of a class and the brace that starts its body, this holds the name.
    let mut class_being_declared = None;
    // This is true between the word `public` and the next closing brace.
    let mut is_public = false;
    for index in 0..tokens.len() {
        match &tokens[index..] {
            ["{", ..] => {
                open_blocks.push(class_being_declared);
                class_being_declared = None;
            }
            ["}", ..] => {
                open_blocks.pop();
                class_being_declared = None;
                is_public = false;
            }
            ["public", ..] => is_public = true,
            ["class" | "interface" | "enum" | "record", name, ..]
                if name.starts_with(is_word_character) =>
            {
                class_being_declared = Some(*name);
                if is_public && open_blocks.is_empty() && declarations.public_class.is_none() {
                    declarations.public_class = Some(name);
                }
            }
            ["void", "main", "(", rest @ ..] => {
                // Java cannot be asked to run a `main` that is inside another kind of block, such as a method.
                if open_blocks.contains(&None) {
                    continue;
                }
                let classes = open_blocks.iter().flatten().copied().collect();
                let mut parameters = rest.iter().take_while(|&&token| token != ")");
                let takes_strings = parameters.any(|&token| token == "String");
                declarations.main_methods.push(MainMethod { classes, takes_strings });
            }
            _ => {}
        }
    }
    declarations
}

#[test]
fn names_come_from_the_code_and_not_from_its_comments() {
    /// In the `code`, `MAIN` stands for the usual `main` method.
    fn assert_names(code: &str, file_stem: &str, class: &str) {
        let code = code.replace("MAIN", "public static void main(String[] a) {}");
        assert_eq!(names(&code), Names { file: format!("{file_stem}.java"), class: class.into() });
    }
    assert_names("class Main { MAIN }", "Main", "Main");
    assert_names(
        "/* public class A */ package a . b; public final class 백조 { MAIN }",
        "백조",
        "a.b.백조",
    );
    assert_names(
        "// package x;\nclass P { char c = '{'; String s = \"\\\"{\"; } class Q { MAIN }",
        "Main",
        "Q",
    );
    assert_names("public class A { public class B {} } class C { MAIN }", "A", "C");
    assert_names("class T { MAIN } public class U { MAIN }", "U", "U");
    assert_names("public class A { static class B { class C {} MAIN } }", "A", "A$B");
    assert_names("class A { void main(int n) {} } class B { MAIN }", "Main", "B");
    assert_names("public record P(int x) {} void main() {}", "Main", "Main");
    assert_names("void main() {} class Main {}", "Main_", "Main_");
    assert_names("} /* never closed", "Main", "Main");
}
