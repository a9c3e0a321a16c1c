//! Boa compiles JSON as a script, which for 30 MB takes gigabytes and most of a minute. So values are built directly.

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsObject, JsString, JsValue};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// `None` leaves the text to Boa, for its error or its corners.
pub fn read(text: &JsString, context: &mut Context) -> Option<JsValue> {
    let text = text.to_std_string().ok()?;
    let mut reader = serde_json::Deserializer::from_str(&text);
    let value = Builder(context).deserialize(&mut reader).ok()?;
    reader.end().ok().map(|()| value)
}

struct Builder<'c>(&'c mut Context);

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = JsValue;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<JsValue, D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = JsValue;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<JsValue, E> {
        Ok(JsValue::null())
    }

    fn visit_bool<E>(self, flag: bool) -> Result<JsValue, E> {
        Ok(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<JsValue, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<JsValue, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<JsValue, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<JsValue, E> {
        Ok(JsString::from(text).into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<JsValue, A::Error> {
        let mut values = Vec::new();
        while let Some(value) = items.next_element_seed(Builder(self.0))? {
            values.push(value);
        }
        Ok(JsArray::from_iter(values, self.0).into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<JsValue, A::Error> {
        let object = JsObject::with_object_proto(self.0.intrinsics());
        while let Some(key) = entries.next_key::<String>()? {
            let value = entries.next_value_seed(Builder(self.0))?;
            object.create_data_property_or_throw(JsString::from(key), value, self.0).map_err(A::Error::custom)?;
        }
        Ok(object.into())
    }
}
