"""Pitch and timing, read back from the WAV file and from what SDL's disk driver was given."""
import array
import wave

from harness import CLOCK, Skip, holds, run_listing, same
from terminal import Terminal

RATE = 44100


def played(folder, listing, *options):
    run = run_listing(folder, listing, '--sound', 'out.wav', *options)
    same((run.status, run.err), (0, ''))
    with wave.open(str(folder / 'out.wav')) as file:
        same((file.getnchannels(), file.getsampwidth(), file.getframerate()), (1, 2, RATE))
        return array.array('h', file.readframes(file.getnframes()))


def pitch(samples):
    rises = [at for at in range(1, len(samples)) if samples[at - 1] < 0 <= samples[at]]
    return round((len(rises) - 2) * RATE / (rises[-2] - rises[0]))


def notes(samples):
    """The start and the length, in milliseconds, and the pitch of each stretch between silences."""
    loud = [at for at, sample in enumerate(samples) if sample]
    breaks = [0, *(i for i in range(1, len(loud)) if loud[i] - loud[i - 1] > 20), len(loud)]
    spans = [(loud[first], loud[after - 1] + 1) for first, after in zip(breaks, breaks[1:])]
    return [(round(start * 1000 / RATE), round((end - start) * 1000 / RATE), pitch(samples[start:end]))
            for start, end in spans]


def strength(samples, hertz):
    """How much the samples follow a square wave of that pitch, which starts with them."""
    return sum(sample * (1 if at * hertz / RATE % 1 < .5 else -1) for at, sample in enumerate(samples)) / len(samples)


def test_play_has_the_pitch_the_length_and_the_gaps_of_its_notes(folder):
    for options in [], ['--clock', CLOCK]:
        samples = played(folder, '10 PLAY "T150 O2 A >C#8 P8 MS <<B-2":PLAY "ML N46. P4"', *options)
        same(notes(samples), [(0, 350, 440), (400, 175, 554), (800, 600, 233), (1600, 600, 880)])
        same(len(samples), round(2.6 * RATE))


def test_play_starts_in_octave_four_and_stays_within_the_octaves(folder):
    same([note[2] for note in notes(played(folder, '10 PLAY "A O6>C O0<A"'))], [1760, 4186, 110])


def test_only_the_low_byte_of_a_number_counts(folder):
    same(notes(played(folder, '10 PLAY "T376 O+258 ML A260"')), [(0, 500, 440)])


def test_sound_and_beep(folder):
    samples = played(folder, '10 SOUND 1000,9.1:SOUND 32767,9.1:BEEP')
    same(notes(samples), [(0, 500, 1000), (1000, 250, 800)])


def test_a_duration_of_zero_cuts_the_background_short(folder):
    samples = played(folder, '10 PLAY "MB ML O2 A1 A1":FOR I=1 TO 10:T=TIMER:NEXT:SOUND 99,0', '--clock', CLOCK)
    same(notes(samples), [(0, 500, 440)])


def test_a_tiny_duration_and_the_ports_sound_until_further_notice(folder):
    for start, stop in [('SOUND 500,.01', 'SOUND 500,0'), ('OUT 67,182:OUT 66,82:OUT 66,9:OUT 97,3', 'OUT 97,0')]:
        samples = played(folder, f'10 {start}:FOR I=1 TO 4:T=TIMER:NEXT:{stop}', '--clock', CLOCK)
        same(notes(samples), [(0, 200, 500)])


def test_the_foreground_waits_and_the_background_does_not(folder):
    for mode, printed in ('MF', ' 3  0 \n'), ('MB', ' 0  3 \n'):
        listing = f'10 T=TIMER:PLAY "{mode} ML T32 L1 CCCC":PRINT CINT((TIMER-T)/7.5);PLAY(0)'
        same(run_listing(folder, '5 TIME$="1"\n' + listing).out, printed)


def test_three_voices_sound_together_even_if_they_are_long(folder):
    for listing in ['10 SOUND ON:SOUND 300,9.1,15,0:SOUND 470,9.1,12,1:SOUND 790,9.1,,2',
                    '10 PLAY "MB ML L64 O2"+STRING$(200,"A"),"ML V12 O2 G1","ML O3 F1"']:
        samples = played(folder, listing, '--clock', CLOCK)[:RATE // 2]
        pitches = (300, 470, 790) if 'ON' in listing else (440, 392, 698)
        same([round(strength(samples, hertz) / 4096) for hertz in pitches], [2, 1, 2])


def test_noise_is_white_or_periodic(folder):
    periodic, white = (played(folder, f'10 NOISE {source},15,9.1') for source in (0, 4))
    same((len(periodic), len(white)), (RATE // 2, RATE // 2))
    same(sum(a < b for a, b in zip(periodic, periodic[1:])), 6991 // 15 // 2)
    assert len({length for length in map(len, ''.join('+ '[sample < 0] for sample in white).split())}) > 8


def test_an_endless_tune_does_not_fill_the_disk(folder):
    run = run_listing(folder, '10 SOUND 32767,65535', '--sound', '/dev/null')
    same((run.status, run.err), (0, 'typein: the sound was too long, and only its start is written\n'))


def test_the_file_never_replaces_a_listing(folder):
    (folder / 'other.bas').write_text('10 END\n')
    run = run_listing(folder, '10 BEEP', '--sound', 'other.bas')
    same((run.status, (folder / 'other.bas').read_text()), (2, '10 END\n'))
    run = run_listing(folder, '10 BEEP:SAVE "new.bas",A', '--sound', 'new.bas')
    same(run.status, 2)
    holds(run.err, 'it now holds a listing')
    holds((folder / 'new.bas').read_text(), '10 BEEP')


def on_terminal(folder, listing, *options, driver):
    (folder / 'test.bas').write_text(listing)
    with Terminal(folder, *options, 'test.bas', SDL_AUDIODRIVER=driver, SDL_DISKAUDIOFILE='heard') as terminal:
        same(terminal.finish(), 0)
        return terminal


def test_the_loudspeaker_plays_to_the_end_of_the_last_note(folder):
    if 'SDL2 is missing' in on_terminal(folder, '10 PLAY "MB O2 P4 A >A"', driver='disk').text():
        raise Skip('without SDL2')
    same(notes(array.array('h', (folder / 'heard').read_bytes()))[-1][2], 880)


def test_without_a_device_the_run_says_so_once_and_beep_rings_the_bell(folder):
    terminal = on_terminal(folder, '10 SOUND 440,1:SOUND 880,1:BEEP', driver='none')
    same((terminal.text().count('the run is silent'), terminal.sent.count('\a')), (1, 1))


def test_mute_and_a_pipe_open_no_device(folder):
    same(on_terminal(folder, '10 SOUND 440,1:BEEP', '--mute', driver='disk').sent.count('\a'), 0)
    same(run_listing(folder, '10 SOUND 440,1').err, '')
    assert not (folder / 'heard').exists()
