//! A tile layer's cells, from any of Tiled's encodings.

use std::{error::Error, io::Read};

use base64::{Engine as _, engine::general_purpose::STANDARD_PAD_INDIFFERENT};

use crate::convert::xml::Element;

pub const TOO_MANY_CELLS: &str = "the map has more than the limit of 16 million cells";

/// The global ids of the `count` cells in `holder`, which are encoded as `format` says.
pub fn decode(holder: &Element, format: &Element, count: usize) -> Result<Vec<u32>, String> {
    let number = |text: &str| text.parse().map_err(|_| format!("{text:?} is not a tile's number"));
    let text = holder.get("data").unwrap_or(&holder.text);
    // The default is a child for each cell in XML, which has a `data` element, and CSV in JSON.
    let cells: Vec<u32> = match format.get("encoding").unwrap_or_default() {
        "" if format.name == "data" => {
            let gids = holder.children.iter().map(|tile| tile.get("gid").unwrap_or("0").trim());
            gids.map(number).collect::<Result<_, _>>()?
        }
        "" | "csv" => {
            let gids = text.split([',', '\n']).map(str::trim).filter(|it| !it.is_empty());
            gids.take(count + 1).map(number).collect::<Result<_, _>>()?
        }
        "base64" => {
            let packed = STANDARD_PAD_INDIFFERENT.decode(text.replace(char::is_whitespace, ""));
            let packed = packed.map_err(|it| format!("the cells are not base64: {it}"))?;
            let bytes = unpack(&packed, format.get("compression"), 4 * (count + 1))
                .map_err(|it| format!("the cells cannot be unpacked: {it}"))?;
            bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect()
        }
        other => return Err(format!("{other:?} is not an encoding of Tiled's")),
    };
    if cells.len() != count {
        let found = if cells.len() > count { "more".into() } else { cells.len().to_string() };
        return Err(format!("its size calls for {count} cells, but it has {found}"));
    }
    Ok(cells)
}

fn unpack(packed: &[u8], method: Option<&str>, most: usize) -> Result<Vec<u8>, Box<dyn Error>> {
    let reader: Box<dyn Read> = match method.unwrap_or_default() {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed)?),
        other => return Err(format!("{other:?} is not a compression of Tiled's").into()),
    };
    let mut bytes = Vec::new();
    reader.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
