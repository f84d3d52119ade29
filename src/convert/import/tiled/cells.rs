//! A tile layer's cells, from any of Tiled's encodings, with a bound on their number.

use std::io::Read;

use base64::{
    Engine as _,
    engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT},
};

use crate::convert::xml::Element;

/// It turns hexagonal tiles, and must be cleared on any other map.
const HEX_TURN: u32 = 1 << 28;

/// Rewrites the `count` cells in `holder` as plain base64.
pub fn recode(
    holder: &mut Element,
    [encoding, compression]: [&str; 2],
    count: usize,
) -> Result<(), String> {
    let number = |text: &str| {
        text.trim().parse::<u32>().map_err(|_| format!("{:?} is not a tile's number", text.trim()))
    };
    let cells: Vec<u32> = match encoding {
        "" => holder
            .children
            .drain(..)
            .map(|tile| number(tile.get("gid").unwrap_or("0")))
            .collect::<Result<_, _>>()?,
        "csv" => holder
            .text
            .split([',', '\n'])
            .filter(|it| !it.trim().is_empty())
            .take(count + 1)
            .map(number)
            .collect::<Result<_, _>>()?,
        "base64" => {
            let packed = STANDARD_PAD_INDIFFERENT
                .decode(holder.text.replace(char::is_whitespace, ""))
                .map_err(|it| format!("the cells are not base64: {it}"))?;
            let bytes = unpack(&packed, compression, 4 * (count + 1))
                .map_err(|it| format!("the cells cannot be unpacked: {it}"))?;
            bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect()
        }
        other => return Err(format!("{other:?} is not an encoding of Tiled's")),
    };
    if cells.len() != count {
        let found = if cells.len() > count { "more".into() } else { cells.len().to_string() };
        return Err(format!("its size calls for {count} cells, but it has {found}"));
    }
    holder.text = STANDARD
        .encode(cells.iter().flat_map(|it| (it & !HEX_TURN).to_le_bytes()).collect::<Vec<_>>());
    Ok(())
}

fn unpack(
    packed: &[u8],
    compression: &str,
    most: usize,
) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let reader: Box<dyn Read> = match compression {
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
