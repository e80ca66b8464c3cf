//! Java's primitive types.

/// A primitive type that has values, so not `void`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Primitive {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    pub const ALL: [Self; 8] =
        [Self::Boolean, Self::Byte, Self::Char, Self::Short, Self::Int, Self::Long, Self::Float, Self::Double];

    pub fn keyword(self) -> &'static str {
        ["boolean", "byte", "char", "short", "int", "long", "float", "double"][self as usize]
    }

    /// The letter that stands for this type in a descriptor.
    pub fn descriptor(self) -> char {
        ['Z', 'B', 'C', 'S', 'I', 'J', 'F', 'D'][self as usize]
    }

    pub fn from_descriptor(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|primitive| primitive.descriptor() == letter)
    }

    /// The internal name of the class that boxes this type.
    pub fn box_class(self) -> &'static str {
        match self {
            Self::Boolean => "java/lang/Boolean",
            Self::Byte => "java/lang/Byte",
            Self::Char => "java/lang/Character",
            Self::Short => "java/lang/Short",
            Self::Int => "java/lang/Integer",
            Self::Long => "java/lang/Long",
            Self::Float => "java/lang/Float",
            Self::Double => "java/lang/Double",
        }
    }

    /// The size of an array element.
    pub fn bytes(self) -> u32 {
        [1, 1, 2, 2, 4, 8, 4, 8][self as usize]
    }

    /// Whether a value takes two slots of a frame.
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }
}
