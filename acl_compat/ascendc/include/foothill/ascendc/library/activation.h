// Activations.
#pragma once
