"""Trains the model that comes with rek, on rendered lines alone: `python -m tools.square_model WLC_FOLDER FONT_FOLDER`.

The words are the Westminster Leningrad Codex's. The fonts are those of `FONTS`, found anywhere in the folder: unpack
there Debian's culmus, culmus-fancy, fonts-sil-ezra and fonts-freefont-ttf (`dpkg -x`), and npm's @fontsource/bona-nova,
cardo, frank-ruhl-libre and noto-serif-hebrew. It takes about 45 minutes of one core that computes in bfloat16.
Then copy `square.safetensors` to `rek_graph/recognition/`.
"""

import argparse
import copy
from pathlib import Path
from random import Random
from statistics import mean

import torch
from kraken.lib.codec import PytorchCodec
from kraken.lib.vgsl import TorchVGSLModel
from kraken.lib.vgsl.layers import ActConv2D
from torch.nn.utils.fusion import fuse_conv_bn_eval

from rek_graph.edition.reference.formats import read_text
from rek_graph.pages.emissions import ALPHABET
from rek_graph.recognition.learning import learn, reused
from rek_graph.recognition.recogniser import Recogniser
from rek_graph.recognition.rendering import rendered_lines

NETWORK = (
    "1,40,0,1 Cr5,5,32,2,2 Gn1 Cr3,3,64,2,2 Cr3,3,64 Cr3,3,96,2,1 Cr3,3,96 Cr3,3,96"
    " S1(1x0)1,3 Do0.1 Cr1,3,192 Lbx112 Do0.1"
)
"""The layers, in Kraken's VGSL. They are few and narrow, so that a laptop reads and trains quickly."""

FONTS = """
DrugulinCLM-Bold.pfa FrankRuehlCLM-Bold.ttf FreeSerif.ttf FreeSerifBold.ttf HadasimCLM-Bold.ttf HillelCLM-Medium.otf
KeterAramTsova.ttf KeterYG-Bold.ttf KeterYG-Medium.ttf SILEOT.ttf SILEOTSR.ttf ShmulikCLM.ttf ShofarDemi-Bold.ttf
ShofarRegular.ttf StamAshkenazCLM.ttf StamSefaradCLM.ttf TaameyAshkenaz-Bold.ttf TaameyAshkenaz-Medium.ttf
TaameyDavidCLM-Bold.ttf TaameyFrankCLM-Bold.ttf TaameyFrankCLM-Medium.ttf bona-nova-hebrew-700-normal.woff
cardo-hebrew-400-normal.woff cardo-hebrew-700-normal.woff frank-ruhl-libre-hebrew-700-normal.woff
frank-ruhl-libre-hebrew-900-normal.woff noto-serif-hebrew-hebrew-700-normal.woff
noto-serif-hebrew-hebrew-900-normal.woff
"""
RATE = 2e-3
STEPS_BETWEEN_SAVES = 1000


def untrained() -> Recogniser:
    """A new model, with batch normalisation after each convolution, which makes it learn several times sooner."""
    torch.manual_seed(0)
    net = TorchVGSLModel(vgsl=f"[{NETWORK} O1c{len(ALPHABET) + 1}]")
    net.add_codec(PytorchCodec(ALPHABET))
    net.model_type, net.seg_type, net.one_channel_mode = "recognition", "baselines", "L"
    net.use_legacy_polygons = False
    for layer in net.nn:
        if isinstance(layer, ActConv2D):
            layer.co = torch.nn.Sequential(layer.co, torch.nn.BatchNorm2d(layer.out_channels, momentum=0.02))
    return Recogniser(net)


def folded(model: Recogniser) -> Recogniser:
    """The same model with the normalisation folded into its weights, since Kraken has no such layer."""
    net = copy.deepcopy(model.net).eval()
    for layer in net.nn:
        if isinstance(layer, ActConv2D):
            layer.co = fuse_conv_bn_eval(*layer.co)
    return Recogniser(net.to(memory_format=torch.contiguous_format))


def main() -> None:
    """Train, and write the model every few minutes."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wlc", type=Path)
    parser.add_argument("fonts", type=Path)
    parser.add_argument("--steps", type=int, default=24_000)
    parser.add_argument("--out", type=Path, default=Path("square.safetensors"))
    args = parser.parse_args()
    fonts = [min(args.fonts.rglob(name)) for name in FONTS.split()]
    books = [book for path in sorted(args.wlc.glob("*.xml")) for book in read_text(path)]
    words = [token.pointed or token.text for book in books for verse in book.verses.values() for token in verse]
    model, losses = untrained(), []
    lines = reused(rendered_lines(words, fonts, model.height), Random(0))
    for step, loss in enumerate(learn(model, lines, args.steps, RATE), 1):
        losses.append(loss)
        if step % STEPS_BETWEEN_SAVES == 0 or step == args.steps:
            folded(model).save(args.out)
            print(f"step {step}: loss {mean(losses[-STEPS_BETWEEN_SAVES:]):.3f}", flush=True)


if __name__ == "__main__":
    main()
